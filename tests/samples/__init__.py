"""Stored data from each released format. A sample is never changed once released.

After changing a format, add a sample of the new one: python -m tests.samples format-N, where N is the
number of the latest migration.
"""
