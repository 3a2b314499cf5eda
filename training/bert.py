"""Fine-tuned BERT, a teacher of the bundled model."""

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from engine.reading.encoding import Indexes
from engine.reading.outputs import CLAUSE_OUTPUTS, COMMENT_OUTPUTS
from engine.text.normalize import normalize_all
from training.grams import BERT

MAX_TOKENS = 192
# On a CPU, leaving the lowest layers as they are saves a fifth of the time.
FROZEN_LAYERS = 4
_QUESTIONS = ("", "优点:", "不足:")


class Bert(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(BERT)
        self.encoder = AutoModel.from_pretrained(
            BERT, add_pooling_layer=False, attention_probs_dropout_prob=0
        )
        for frozen in (self.encoder.embeddings, *self.encoder.encoder.layer[:FROZEN_LAYERS]):
            frozen.requires_grad_(False)
        self.out = nn.Linear(self.encoder.config.hidden_size, COMMENT_OUTPUTS)
        nn.init.constant_(self.out.bias[:CLAUSE_OUTPUTS], -3)

    def forward(self, texts: list[str], kinds: Indexes) -> tuple[Tensor, Tensor]:
        asked = [_QUESTIONS[kind] + text for kind, text in zip(kinds, normalize_all(texts), strict=True)]
        batch = self.tokenizer(
            asked, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        )
        mask = batch["attention_mask"][..., None]
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(**batch).last_hidden_state.float()
        scores = self.out(torch.sum(states * mask, 1) / mask.sum(1) + states[:, 0])
        return scores, scores
