"""The measures that phoneticians report, one row for each token."""
