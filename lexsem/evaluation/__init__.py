"""One evaluator for each kind of trained model."""
