from vescheck_desktop.cli.main import main

main()
