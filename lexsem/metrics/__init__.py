"""Metrics: functions from predictions and gold answers to numbers."""
