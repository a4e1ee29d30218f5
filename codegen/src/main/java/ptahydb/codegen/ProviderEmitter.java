package ptahydb.codegen;

import static ptahydb.codegen.Java.STRING;
import static ptahydb.codegen.Java.column;
import static ptahydb.codegen.Java.constant;
import static ptahydb.codegen.Java.listOf;
import static ptahydb.codegen.Java.strings;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.util.List;

/** Emits what the provider is and offers: its identity and its features. */
final class ProviderEmitter {
  private ProviderEmitter() {}

  static void emit(Spec spec, Output out) {
    identity(spec.file("provider"), out);
    features(spec.file("features"), out);
  }

  private static void identity(SpecNode provider, Output out) {
    var identity = Java.holder("Identity", "Who the provider says it is.");
    for (String key : List.of("id", "version", "semantic_identity", "engine")) {
      identity.addField(
          constant(STRING, Java.constantName(key), CodeBlock.of("$S", provider.text(key))));
    }
    String[] contract = provider.text("min_contract").split("\\.", -1);
    out.add(
        identity
            .addField(constant(listOf(STRING), "ALIASES", strings(provider.texts("aliases"))))
            .addField(constant(TypeName.INT, "CONTRACT_MAJOR", CodeBlock.of(contract[0])))
            .addField(constant(TypeName.INT, "MIN_CONTRACT_MINOR", CodeBlock.of(contract[1]))));
  }

  private static void features(SpecNode features, Output out) {
    var table =
        Java.table(
            "Feature",
            "The contract features the provider lists.",
            column(STRING, "key"),
            column(TypeName.BOOLEAN, "twoWay"),
            column(TypeName.BOOLEAN, "onProvider"),
            column(TypeName.BOOLEAN, "onEngine"),
            column(listOf(STRING), "needs"));
    for (SpecNode feature : features.children()) {
      for (SpecNode needed : feature.get("needs").children()) {
        Spec.named(needed, features.children(), "feature", "spec/features.yaml");
      }
      String only = feature.text("only");
      Java.row(
          table,
          feature.key(),
          "$S, $L, $L, $L, $L",
          feature.key(),
          feature.flag("two_way"),
          only.isEmpty() || only.equals("provider"),
          only.isEmpty() || only.equals("engine"),
          strings(feature.texts("needs")));
    }
    out.add(table);
  }
}
