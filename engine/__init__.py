"""The analysis. Never imports Streamlit or `app`."""
