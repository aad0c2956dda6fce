"""What phone labels mean, and the tasks that sort them into classes."""
