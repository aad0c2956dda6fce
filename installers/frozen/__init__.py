"""What PyInstaller reads, and what runs only inside the frozen program."""
