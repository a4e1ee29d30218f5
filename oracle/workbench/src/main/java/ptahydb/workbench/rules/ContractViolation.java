package ptahydb.workbench.rules;

/**
 * A message broke a rule of the contract. The one line names the RPC, the field and the rule, as in
 * {@code Inspect reply.tables[3].identity.kind must be table}.
 */
public final class ContractViolation extends RuntimeException {
  ContractViolation(String line) {
    super(line);
  }
}
