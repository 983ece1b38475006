"""Jobs: acts on many operations, previewed and stored, which the worker feeds to the verbs in batches."""
