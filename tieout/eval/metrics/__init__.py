"""The metrics, as pure functions of a prediction and its gold."""
