import ts from "typescript";

/** No name that the bundler makes ends so. */
const LINKED = "$_";

/**
 * The bundler writes every top-level `const` as a `var`, and V8 then loads and checks a threshold or a helper again at
 * each use, as it does with anything imported or exported. This makes constants of all that are never assigned.
 * `isFixed` says of an imported file that it has been through this too.
 */
export function restoreConstants(source: string, isFixed: (path: string) => boolean = () => false): string {
  const file = ts.createSourceFile("built.js", source, ts.ScriptTarget.Latest, true);
  const changing = findChanging(file);
  let [imports, hoisted, rest] = ["", "", ""];
  for (const statement of file.statements) {
    if (ts.isImportDeclaration(statement)) {
      const from = statement.moduleSpecifier as ts.StringLiteral;
      const named = statement.importClause?.namedBindings;
      const names = named && ts.isNamedImports(named) && isFixed(from.text) ? named.elements : undefined;
      const linked = names?.map(
        ({ name, propertyName = name }): string => `${propertyName.text} as ${name.text}${LINKED}`,
      );
      imports += linked ? `import{${linked}}from${from.getText()};` : statement.getFullText();
      for (const { name } of names ?? []) hoisted += `const ${name.text}=${name.text}${LINKED};`;
    } else if (ts.isExpressionStatement(statement) && ts.isStringLiteral(statement.expression)) {
      imports += statement.getFullText();
    } else if (ts.isFunctionDeclaration(statement) && statement.name && !changing.has(statement.name.text)) {
      hoisted += `const ${statement.name.text}=${statement.getText()};`;
    } else if (ts.isVariableStatement(statement)) {
      for (const declaration of statement.declarationList.declarations) {
        const isConstant =
          ts.isIdentifier(declaration.name) && declaration.initializer && !changing.has(declaration.name.text);
        rest += `${isConstant ? "const" : "var"} ${declaration.getText()};`;
      }
    } else if (ts.isExportDeclaration(statement) && !statement.moduleSpecifier) {
      rest += exportCopies(statement.exportClause as ts.NamedExports, changing);
    } else rest += statement.getFullText();
  }
  return imports + hoisted + rest + file.endOfFileToken.getFullText();
}

function exportCopies({ elements }: ts.NamedExports, changing: ReadonlySet<string>): string {
  const exported = elements.map(({ name, propertyName: own = name }: ts.ExportSpecifier, at: number): string => {
    if (changing.has(own.text)) throw new Error(`${own.text} changes after it is exported, so it cannot be copied.`);
    return `const ${LINKED}${at}=${own.text};export{${LINKED}${at} as ${name.text}};`;
  });
  return exported.join("");
}

/** The names that are assigned, declared twice, or read by their own first value. The bundler shadows no top-level name. */
function findChanging(file: ts.SourceFile): Set<string> {
  const changing = new Set<string>();
  const declared = new Set<string>();
  const visit = (node: ts.Node, awaited: string | undefined, isTop: boolean): void => {
    if (ts.isIdentifier(node) && (isAssigned(node) || (node.text === awaited && isRead(node)))) changing.add(node.text);
    const name = isTop && ts.isVariableDeclaration(node) ? node.name.getText() : undefined;
    if (name && declared.has(name)) changing.add(name);
    if (name) declared.add(name);
    const isLater = ts.isFunctionLike(node) || ts.isClassLike(node);
    node.forEachChild((child: ts.Node): void =>
      visit(child, isLater ? undefined : (name ?? awaited), isTop && !isLater),
    );
  };
  visit(file, undefined, true);
  return changing;
}

function isRead(node: ts.Identifier): boolean {
  return (node.parent as ts.NamedDeclaration).name !== node || ts.isShorthandPropertyAssignment(node.parent);
}

function isAssigned(node: ts.Node): boolean {
  const { parent } = node;
  if (ts.isBinaryExpression(parent)) {
    const { kind } = parent.operatorToken;
    return parent.left === node && kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
  }
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) {
    return parent.operator === ts.SyntaxKind.PlusPlusToken || parent.operator === ts.SyntaxKind.MinusMinusToken;
  }
  if (ts.isForOfStatement(parent) || ts.isForInStatement(parent)) return parent.initializer === node;
  const isInPattern =
    ts.isArrayLiteralExpression(parent) ||
    ts.isObjectLiteralExpression(parent) ||
    ts.isSpreadElement(parent) ||
    ts.isSpreadAssignment(parent) ||
    ts.isShorthandPropertyAssignment(parent) ||
    ts.isParenthesizedExpression(parent) ||
    (ts.isPropertyAssignment(parent) && parent.initializer === node);
  return isInPattern && isAssigned(parent);
}
