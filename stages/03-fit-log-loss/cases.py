from stages.row_by_row import questions

globals().update(questions("fit_log_loss", "stage3.py"))
