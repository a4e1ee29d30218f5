package ptahydb.database.connection;

/** Who an address connects as. No form prints what it holds. */
public sealed interface Credential {
  record Anonymous() implements Credential {}

  record Token(String token) implements Credential {
    @Override
    public String toString() {
      return "Token[hidden]";
    }
  }

  record Password(String user, String password) implements Credential {
    @Override
    public String toString() {
      return "Password[hidden]";
    }
  }

  /** Whatever the {@code YDB_*} variables say, which parsing never reads. */
  record FromEnvironment() implements Credential {}
}
