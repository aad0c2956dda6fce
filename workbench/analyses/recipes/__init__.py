"""What each family of features measures. Only declarations live here, so reading them loads no compiler."""
