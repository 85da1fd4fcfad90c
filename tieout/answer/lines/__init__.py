"""Line items read by their labels, which must match the question word for word."""
