"""From a task to a trained, applied and reviewed classifier."""
