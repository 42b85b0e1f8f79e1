package composed

import (
	"github.com/stgen/stgen/internal/testtrees/ondemand/standin"
	_ "github.com/stgen/stgen/runtime/nodes" // the real file may import only what this one does
)

// This file only lets the tests compile. They run with testdata/trees.go, and what stgen makes of it, in its place.

//revive:disable:exported

type (
	Claim       = standin.Tree[*Office, standin.None]
	ClaimState  = standin.State
	Sitter      = standin.Tree[*Office, standin.None]
	SitterState = standin.State
)

func NewClaim(*Office) *Claim   { return nil }
func NewSitter(*Office) *Sitter { return nil }

const (
	ClaimStateDraft standin.State = iota + 1
	ClaimStateReviewLegalReading
	ClaimStateReviewLegalCleared
	ClaimStateReviewFinanceCounting
	ClaimStateReviewFinanceChecking
	ClaimStateReviewFinancePaying
	ClaimStateSigned
	SitterStateSitSeated
	SitterStateSitStandUp
	SitterStateWalk
	SitterStateRun
)
