package dev.reprise.gpu.image;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the declarations in PTX. */
final class Ptx {
    private static final String NAME = "[A-Za-z_$%][\\w$]*";
    private static final Pattern COMMENT_OR_STRING = Pattern.compile("//[^\\n]*|(?s:/\\*.*?\\*/)|\"[^\"\\n]*\"");

    /** The state space as a directive, not as part of an instruction or of a parameter's {@code .ptr} attribute. */
    private static final Pattern GLOBAL = Pattern.compile(
            "(\\.ptr\\s*)?(?<![\\w:])(?:\\.(?:visible|extern|weak|common))?\\.(global|const)\\b([^;=]*)");

    private static final Pattern DECLARED = Pattern.compile("(?<![\\w$.])" + NAME);
    private static final Pattern IMPORT = Pattern.compile("\\.extern\\s+\\.func\\s*(?:\\([^)]*\\))?\\s*(" + NAME + ")");

    private Ptx() {}

    static void read(String source, ModuleImage found) {
        String code = COMMENT_OR_STRING.matcher(source).replaceAll(" ");
        if (!code.stripLeading().startsWith(".version")) {
            found.foundUnreadablePart();
            return;
        }
        Matcher global = GLOBAL.matcher(code);
        int depth = 0;
        for (int from = 0; global.find(from); from = global.start(3)) {
            for (int i = from; i < global.start(); i++) {
                depth += code.charAt(i) == '{' ? 1 : code.charAt(i) == '}' ? -1 : 0;
            }
            String declaration = global.group(3);
            if (global.group(1) == null && !declaration.contains(".texref") && !declaration.contains(".surfref")) {
                for (Matcher name = DECLARED.matcher(declaration); name.find(); ) {
                    found.foundVariable(
                            name.group(), global.group(2).equals("const"), declaration.contains(".managed"));
                    if (depth > 0) {
                        found.foundHidden(name.group());
                    }
                }
            }
        }
        if (code.contains("cvta.const") || code.contains("generic(")) {
            found.foundAddressOfConstant();
        }
        if (code.contains(".callprototype") || code.contains(".calltargets")) {
            found.foundIndirectCall();
        }
        for (Matcher function = IMPORT.matcher(code); function.find(); ) {
            found.foundImport(function.group(1));
        }
    }
}
