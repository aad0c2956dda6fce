"""Building and training the networks. Importing any module here loads PyTorch."""
