from multiprocessing import freeze_support

from vescheck_desktop.cli.main import main

if __name__ == "__main__":
    freeze_support()  # A worker process starts as this program, and goes no further.
    main()
