"""`python -m tablelaw`."""

from tablelaw.cli import main

if __name__ == "__main__":
    main()
