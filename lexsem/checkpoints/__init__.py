"""Reading and writing checkpoints and run directories, and migrating those of earlier formats."""
