package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
)

// A site is one place and one change to it.
type site struct {
	Key      string `json:"key"`      // "PACKAGE/FILE:LINE:COLUMN CHANGE"
	Function string `json:"function"` // "F" or "T.F"
	Kind     string `json:"kind"`     // "operator", "carry", "guard" or "call"
	edits    []edit
	helper   func(types.Qualifier) string // A function to add to the file.
}

// The function of the package mutant that stands for each operator, and what it turns it into.
var operators = map[token.Token][2]string{
	token.ADD: {"Add", "-"}, token.SUB: {"Sub", "+"}, token.AND: {"And", "|"}, token.OR: {"Or", "&"},
	token.LSS: {"Less", "<="}, token.LEQ: {"AtMost", "<"}, token.GTR: {"Greater", ">="}, token.GEQ: {"AtLeast", ">"},
}

var partners = map[string]string{
	"Add": "Sub", "Sub": "Add", "Double": "Square", "Square": "Double",
	"AddAssign": "SubAssign", "SubAssign": "AddAssign", "addMixed": "subMixed", "subMixed": "addMixed",
}

type finder struct {
	source
	function string
	found    []site
}

func (s source) sites() []site {
	f := finder{source: s}
	for _, declaration := range s.file.Decls {
		if d, ok := declaration.(*ast.FuncDecl); ok && d.Body != nil {
			f.function = d.Name.Name
			if d.Recv != nil {
				receiver, _, _ := strings.Cut(types.ExprString(d.Recv.List[0].Type), "[")
				f.function = strings.TrimPrefix(receiver, "*") + "." + f.function
			}
			ast.Inspect(d.Body, f.visit)
		}
	}
	return f.found
}

func (f *finder) add(kind string, at token.Pos, change string, edits []edit) *site {
	p := f.fset.Position(at)
	key := fmt.Sprintf("%s/%s:%d:%d %s", f.pkg.Path(), filepath.Base(p.Filename), p.Line, p.Column, change)
	f.found = append(f.found, site{Key: key, Function: f.function, Kind: kind, edits: edits})
	return &f.found[len(f.found)-1]
}

func (f *finder) isConstant(e ast.Expr) bool { return f.Types[e].Value != nil }

// numberType returns the name of an expression's type, or "" if it is not a plain number.
func (f *finder) numberType(e ast.Expr) string {
	if t, ok := types.Default(f.TypeOf(e)).(*types.Basic); ok && t.Info()&types.IsNumeric != 0 {
		return t.Name()
	}
	return ""
}

func (f *finder) visit(node ast.Node) bool {
	if e, ok := node.(ast.Expr); ok && f.isConstant(e) {
		return false // A constant may be needed as one.
	}
	switch n := node.(type) {
	case *ast.IfStmt:
		if !f.isConstant(n.Cond) {
			f.add("guard", n.Pos(), "guard false", wrap(n.Cond, "mutant.Pick(#, ", ", false)"))
			f.add("guard", n.Pos(), "guard true", wrap(n.Cond, "mutant.Pick(#, ", ", true)"))
		}
	case *ast.AssignStmt:
		other := map[token.Token]string{token.ADD_ASSIGN: "-=", token.SUB_ASSIGN: "+="}[n.Tok]
		if other != "" && f.numberType(n.Lhs[0]) != "" {
			call := "mutant.Plus[" + f.numberType(n.Lhs[0]) + "](#, "
			f.add("operator", n.TokPos, n.Tok.String()+" to "+other, wrap(n.Rhs[0], call, ")"))
		}
	case *ast.BinaryExpr:
		f.operator(n)
	case *ast.CallExpr:
		f.carry(n)
		f.call(n)
	}
	return true
}

func (f *finder) operator(e *ast.BinaryExpr) {
	const not = "(mutant.On(#) != (" // Negates what follows, if the mutant is on.
	add := func(other string, edits []edit) { f.add("operator", e.OpPos, e.Op.String()+" to "+other, edits) }
	operator := func(text string) edit { return replace(e.OpPos, e.OpPos+token.Pos(len(e.Op.String())), text) }
	switch e.Op {
	case token.EQL:
		add("!=", wrap(e, not, "))"))
	case token.NEQ:
		add("==", wrap(e, not, "))"))
	// By De Morgan's laws, which keep the short circuit.
	case token.LAND:
		add("||", wrap(e, not+not, "))))", operator(")) && "+not)))
	case token.LOR:
		add("&&", wrap(e, not+not, "))))", operator(")) || "+not)))
	default:
		if names, ok := operators[e.Op]; ok && f.numberType(e.X) != "" {
			add(names[1], wrap(e, "mutant."+names[0]+"["+f.numberType(e.X)+"](#, ", ")", operator(",")))
		}
	}
}

func (f *finder) carry(e *ast.CallExpr) {
	if name := types.ExprString(e.Fun); (name == "bits.Add64" || name == "bits.Sub64") && !f.isConstant(e.Args[2]) {
		f.add("carry", e.Pos(), "carry 0", wrap(e.Args[2], "mutant.Pick(#, ", ", 0)"))
	}
}

// call mutates a call of a method that works on its receiver, and returns that or nothing. It is
// swapped for its partner if it has one, and otherwise dropped.
func (f *finder) call(e *ast.CallExpr) {
	selector, ok := e.Fun.(*ast.SelectorExpr)
	if !ok || f.Selections[selector] == nil || f.Selections[selector].Kind() != types.MethodVal {
		return
	}
	name, signature := selector.Sel.Name, f.Selections[selector].Obj().(*types.Func).Signature()
	receiver, results := signature.Recv().Type(), signature.Results()
	_, isByPointer := receiver.(*types.Pointer)
	isChained := results.Len() == 1 && types.Identical(results.At(0).Type(), receiver)
	if !isByPointer || signature.Variadic() || (results.Len() > 0 && !isChained) {
		return
	}
	change, partner := "drop "+name, ""
	if other, _, _ := types.LookupFieldOrMethod(receiver, true, f.pkg, partners[name]); other != nil {
		change, partner = name+" to "+other.Name(), other.Name()
	}
	opening := "mutant#(&("
	if types.Identical(f.TypeOf(selector.X), receiver) {
		opening = "mutant#(("
	}
	edits := wrap(e, opening, "", replace(selector.X.End(), e.Lparen+1, "), "))
	f.add("call", selector.Sel.Pos(), change, edits).helper = func(qualify types.Qualifier) string {
		parameters, arguments := "z "+types.TypeString(receiver, qualify), ""
		for i := range signature.Params().Len() {
			parameters += fmt.Sprintf(", a%d %s", i, types.TypeString(signature.Params().At(i).Type(), qualify))
			arguments += fmt.Sprintf("a%d, ", i)
		}
		original, mutated, result := "z."+name+"("+arguments+")", "", ""
		if partner != "" {
			mutated = "z." + partner + "(" + arguments + ")"
		}
		if isChained {
			result, original, mutated = types.TypeString(receiver, qualify), "return "+original, "return "+cmp.Or(mutated, "z")
		}
		return fmt.Sprintf("\nfunc mutant#(%s) %s { if mutant.On(#) { %s } else { %s } }\n", parameters, result, mutated, original)
	}
}
