"""What each of the network's outputs means."""

from engine.labels import ALERTS, ASPECTS, SENTIMENTS, STANCES

# Said of each clause, and of the whole comment.
PRAISE = 0
COMPLAINT = 1
SUGGESTION = 2
ALERT = slice(3, 3 + len(ALERTS))
# For each aspect, the log-odds of each stance against "not mentioned".
ASPECT = slice(ALERT.stop, ALERT.stop + len(ASPECTS) * (len(STANCES) - 1))
CLAUSE_OUTPUTS = ASPECT.stop

# Said of the whole comment alone.
SENTIMENT = slice(CLAUSE_OUTPUTS, CLAUSE_OUTPUTS + len(SENTIMENTS))
LEAN = SENTIMENT.stop
COMMENT_OUTPUTS = LEAN + 1
