"""From a question to claims: a reader proposes a plan, and the verifier checks it."""
