"""Tables to one Dataset: repeats dropped and scores joined."""
