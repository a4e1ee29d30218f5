package ptahydb.codegen;

import java.io.IOException;
import java.nio.file.Path;

/** The build's entry point. */
public final class Generator {
  private Generator() {}

  /** Takes the project's root, the two source roots to write, and whether to update products. */
  public static void main(String[] args) throws IOException {
    var spec = new Spec(Path.of(args[0], "spec"));
    Output sources = sources(spec);
    var tests = new Output(spec);
    SettingCaseEmitter.emit(spec, tests);
    Products.settle(spec, Path.of(args[0]), Boolean.parseBoolean(args[3]));
    sources.writeTo(Path.of(args[1]));
    tests.writeTo(Path.of(args[2]));
  }

  static Output sources(Spec spec) {
    var out = new Output(spec);
    ProviderEmitter.emit(spec, out);
    TargetEmitter.emit(spec, out);
    TypeEmitter.emit(spec, out);
    PermissionEmitter.emit(spec, out);
    ReadOnlyEmitter.emit(spec, out);
    StoreEmitter.emit(spec, out);
    ModelEmitter.emit(spec, out);
    DescribeEmitter.emit(spec, out);
    MetricEmitter.emit(spec, out);
    FormatEmitter.emit(spec, out);
    LintEmitter.emit(spec, out);
    return out;
  }
}
