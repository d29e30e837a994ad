"""Write your code here."""
