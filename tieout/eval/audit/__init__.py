"""ARQA's audit: people rate generated questions, and those that they reject are left out."""
