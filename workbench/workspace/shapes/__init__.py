"""Point clouds and barcodes: that of the selection, and what the user does with them."""
