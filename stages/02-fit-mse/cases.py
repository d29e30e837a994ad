from stages.row_by_row import questions

globals().update(questions("fit_mse", "stage2.py"))
