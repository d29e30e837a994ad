"""Stage 3: the rents of flats. To read what to do, run: check task 3"""
