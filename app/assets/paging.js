// Page numbers stand under their list, so the next page would otherwise open at its end.
document.body.onclick = ({ target }) => {
  if (target.closest('[data-testid="stPagination"] button')) {
    document.querySelector('[data-testid="stMain"]').scrollTo({ top: 0 });
  }
};
