"""Devices, threads, memory, processes, batches, progress bars and atomic file writes."""
