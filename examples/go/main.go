// This example commits to a polynomial under a KZG key from gnark-crypto, with pointmill's MSM in
// place of gnark-crypto's. It needs an installed pointmill that pkg-config can find:
//
//	go run .
package main

import (
	"errors"
	"fmt"
	"log"
	"math/big"

	"github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bls12-381/kzg"
)

func commit(coefficients int) error {
	// A toy key, whose secret everyone knows.
	srs, err := kzg.NewSRS(uint64(coefficients), big.NewInt(42))
	if err != nil {
		return err
	}
	polynomial := make(fr.Vector, coefficients)
	polynomial.MustSetRandom()

	engine, err := NewEngine()
	if err != nil {
		return err
	}
	defer engine.Close()
	key, err := BLS12381G1.Prepare(engine, srs.Pk.G1)
	if err != nil {
		return err
	}
	defer key.Close()
	commitment, err := key.MSM(polynomial)
	if err != nil {
		return err
	}

	expected, err := kzg.Commit(polynomial, srs.Pk)
	if err != nil {
		return err
	}
	if !commitment.Equal(&expected) {
		return errors.New("gnark-crypto has another commitment")
	}
	fmt.Printf("commitment %x, as gnark-crypto has it\n", commitment.Bytes())
	return nil
}

func main() {
	if err := commit(4096); err != nil {
		log.Fatal(err)
	}
}
