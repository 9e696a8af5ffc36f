%start Expr
%%
Expr: Expr '+' Expr | Expr '*' Expr | Expr '-' Expr | 'id';
