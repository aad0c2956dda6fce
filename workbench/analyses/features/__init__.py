"""The methods behind the recipes, which only workers load."""
