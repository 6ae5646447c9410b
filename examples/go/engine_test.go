package main

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/consensys/gnark-crypto/ecc"
	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fp"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
)

type point[Point, Scalar any] interface {
	*Point
	ScalarMultiplicationBase(*big.Int) *Point
	MultiExp([]Point, []Scalar, ecc.MultiExpConfig) (*Point, error)
}

type scalar[Scalar any] interface {
	*Scalar
	SetInt64(int64) *Scalar
	Inverse(*Scalar) *Scalar
}

func newEngine(t *testing.T) *Engine {
	t.Helper()
	engine, err := NewEngine()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(engine.Close)
	return engine
}

// multiples starts with infinity.
func multiples[Point, Scalar any, P point[Point, Scalar]](count int) []Point {
	points := make([]Point, count)
	for i := range points {
		P(&points[i]).ScalarMultiplicationBase(big.NewInt(int64(i)))
	}
	return points
}

func checkSums[Point comparable, Scalar any, P point[Point, Scalar], S scalar[Scalar]](
	t *testing.T, group Group[Point, Scalar],
) {
	engine := newEngine(t)
	for _, count := range []int{0, 1, 300} {
		points := multiples[Point, Scalar, P](count)
		scalars := make([]Scalar, count)
		for i := range scalars {
			S(&scalars[i]).Inverse(S(&scalars[i]).SetInt64(int64(i - 7)))
		}
		var expected Point
		if _, err := P(&expected).MultiExp(points, scalars, ecc.MultiExpConfig{}); err != nil {
			t.Fatal(err)
		}
		if sum, err := group.MSM(engine, points, scalars); err != nil || sum != expected {
			t.Errorf("%d points: got %v and %v, want %v", count, sum, err, expected)
		}
		bases, err := group.Prepare(engine, points)
		if err != nil {
			t.Fatal(err)
		}
		if sum, err := bases.MSM(scalars); err != nil || sum != expected {
			t.Errorf("%d bases: got %v and %v, want %v", count, sum, err, expected)
		}
		bases.Close()
	}
}

func TestSumsOnBLS12381(t *testing.T) {
	checkSums(t, BLS12381G1)
	checkSums(t, BLS12381G2)
}

func TestSumsOnBN254(t *testing.T) {
	checkSums(t, BN254G1)
	checkSums(t, BN254G2)
}

func TestBadPointsAreListedAndNeverSummed(t *testing.T) {
	engine := newEngine(t)
	points := multiples[bls12381.G1Affine, fr.Element](100)
	points[3].X.SetOne()
	// (0, 2) is on the curve, and has order 3.
	points[70] = bls12381.G1Affine{Y: fp.NewElement(2)}

	invalid, err := BLS12381G1.Validate(engine, points)
	expected := []InvalidPoint{{3, "not_on_curve"}, {70, "not_in_subgroup"}}
	if err != nil || !slices.Equal(invalid, expected) {
		t.Errorf("got %v and %v, want %v", invalid, err, expected)
	}
	if _, err := BLS12381G1.MSM(engine, points, make([]fr.Element, 100)); err == nil {
		t.Error("bad points were summed")
	}
}

func TestMisuseIsAnError(t *testing.T) {
	engine := newEngine(t)
	points := multiples[bls12381.G1Affine, fr.Element](3)
	_, err := BLS12381G1.MSM(engine, points, make([]fr.Element, 2))
	if err == nil || !strings.Contains(err.Error(), "2 scalars") {
		t.Errorf("unequal lengths gave %v", err)
	}
	engine.Close()
	if _, err := BLS12381G1.Validate(engine, points); err == nil {
		t.Error("a closed engine worked")
	}
}
