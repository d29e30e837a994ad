"""Write your code here. To read what to do, run: check task"""
