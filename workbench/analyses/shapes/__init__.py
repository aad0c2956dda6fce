"""The cloud and barcode of one stretch of sound, for looking at and comparing."""
