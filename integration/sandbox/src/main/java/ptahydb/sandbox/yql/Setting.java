package ptahydb.sandbox.yql;

/** An entry of a WITH or SET list, its name in lower case. */
public record Setting(String name, Expr value) {}
