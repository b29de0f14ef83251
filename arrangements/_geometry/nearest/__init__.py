"""The cells nearest to answers that contradict each other."""
