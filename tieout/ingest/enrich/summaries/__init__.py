"""Summaries of communities and of clusters of chunks. Each statement keeps its sources."""
