package ptahydb.workbench.host;

import java.util.Set;
import ptahydb.wire.Description;
import ptahydb.wire.Engine;
import ptahydb.wire.IdentifierRules;
import ptahydb.wire.YAMLSourceKey;
import ptahydb.workbench.Failure;
import ptahydb.workbench.launch.Manifest.Installation;

/** What Ptah asks of a description beyond the contract's own rules. */
final class Admission {

  private static final Set<String> YDB_NAMES = Set.of("ydb", "ydbs");
  private static final String YDB_OWNER = "github.com/stokaro/ptah-ydb-plugin";

  private Admission() {}

  static Engine engineOf(Description description, Installation installation) {
    String id = description.getProviderId();
    if (!id.equals(installation.providerId())) {
      throw Failure.rejected("it is %s, but its manifest names %s", id, installation.providerId());
    }
    Engine engine =
        description.getEnginesList().stream()
            .filter(one -> one.getId().equals(installation.engine()))
            .filter(
                one -> Set.copyOf(one.getAliasesList()).equals(Set.copyOf(installation.aliases())))
            .findFirst()
            .orElseThrow(() ->
                Failure.rejected(
                    "it has no engine %s with the aliases %s, as its manifest states",
                    installation.engine(), installation.aliases()));
    if (!id.equals(YDB_OWNER) && YDB_NAMES.stream().anyMatch(installation::serves)) {
      throw Failure.rejected("only the provider %s may serve ydb and ydbs", YDB_OWNER);
    }
    engine.getValueModelsList().forEach(model -> requireNamespaced(model.getKind()));
    requireNamespaced(id);
    engine.getYamlSourceKeysList().forEach(claim -> checkDottedKey(claim, installation));
    requireExactNames(engine.getIdentifiers(), engine.getDefaultSchema());
    CapabilityVocabulary.check("the engine", engine.getDefaultCapabilitiesMap());
    engine
        .getReleaseLinesList()
        .forEach(line ->
            CapabilityVocabulary.check(
                "the release line " + line.getLine(), line.getCapabilitiesMap()));
    return engine;
  }

  /** The workbench keeps no rule for folding names or filling in a schema, as YDB needs none. */
  static void requireExactNames(IdentifierRules rules, String defaultSchema) {
    if (rules.getTableNames() != IdentifierRules.Comparison.EXACT
        || rules.getColumnNames() != IdentifierRules.Comparison.EXACT
        || rules.getIndexNames() != IdentifierRules.Comparison.EXACT
        || rules.getIndexNamespace() != IdentifierRules.IndexNamespace.TABLE
        || !defaultSchema.isEmpty()) {
      throw new Failure(
          "the workbench hosts only engines with exact names, index names scoped to their table"
              + " and no default schema");
    }
  }

  private static void requireNamespaced(String name) {
    if (!name.contains("/")) {
      throw Failure.rejected("%s is not a namespaced name", name);
    }
  }

  private static void checkDottedKey(YAMLSourceKey claim, Installation installation) {
    String key = claim.getKey();
    String prefix = "platform.";
    boolean ownGroup =
        claim.getScope() == YAMLSourceKey.Scope.TABLE
            && key.startsWith(prefix)
            && installation.serves(key.substring(prefix.length()));
    if (key.contains(".") && !ownGroup) {
      throw Failure.rejected("the YAML key %s is not a table's platform group of its engine", key);
    }
  }
}
