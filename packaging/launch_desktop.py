from vescheck_desktop.main import main

main()
