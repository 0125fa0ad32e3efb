"""What every ruleset must do, as checks that `spacegm check` and our own tests both run."""
