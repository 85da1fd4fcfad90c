"""Measuring retrievers on questions with known evidence."""
