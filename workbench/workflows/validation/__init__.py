"""The parts of training and evaluation: folds, noise, fits and scores."""
