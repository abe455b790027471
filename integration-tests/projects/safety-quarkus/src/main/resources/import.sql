insert into room (id, name, beds) values (1, 'Attic', 1), (2, 'Garden', 3);
