"""Safe writes, earlier versions and the feature cache."""
