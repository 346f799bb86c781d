"""Records -> training, validation and test items that do not overlap."""
