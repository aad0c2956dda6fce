"""Everything that the user can ask for, as one table. Menus, toolbar, palette and help are built from it."""
