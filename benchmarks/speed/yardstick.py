"""What an analyst would write for sentiment alone. Run as a script: yardstick.py IN.xlsx OUT.jsonl"""

import sys

import jieba
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

table = pd.read_excel(sys.argv[1], engine="openpyxl").dropna(subset="评语")
counts = CountVectorizer(analyzer=jieba.lcut).fit_transform(table["评语"].astype(str))
table["sentiment"] = MultinomialNB().fit(counts, table["总分"] >= 80).predict(counts)
table.to_json(sys.argv[2], orient="records", lines=True, force_ascii=False)
