create table orders (sum int);
