package main

// #cgo pkg-config: pointmill
// #include <pointmill/pointmill.h>
import "C"

import (
	"errors"
	"fmt"
	"unsafe"

	bls12381 "github.com/consensys/gnark-crypto/ecc/bls12-381"
	blsfr "github.com/consensys/gnark-crypto/ecc/bls12-381/fr"
	"github.com/consensys/gnark-crypto/ecc/bn254"
	bnfr "github.com/consensys/gnark-crypto/ecc/bn254/fr"
)

// Group ties one of pointmill's groups to gnark-crypto's types for it. Those are Montgomery limbs
// with no pointers, which pointmill reads where they lie.
type Group[Point, Scalar any] struct{ name *C.char }

var (
	BLS12381G1 = Group[bls12381.G1Affine, blsfr.Element]{C.CString("bls12-381-g1")}
	BLS12381G2 = Group[bls12381.G2Affine, blsfr.Element]{C.CString("bls12-381-g2")}
	BN254G1    = Group[bn254.G1Affine, bnfr.Element]{C.CString("bn254-g1")}
	BN254G2    = Group[bn254.G2Affine, bnfr.Element]{C.CString("bn254-g2")}
)

// Engine may be used from several goroutines at once, until it is closed.
type Engine struct{ handle *C.pointmill_engine }

// Bases are points that were validated once, for any number of MSMs.
type Bases[Point, Scalar any] struct {
	engine *Engine
	handle *C.pointmill_bases
}

// InvalidPoint is a bad point's place in its slice, and what is wrong with it.
type InvalidPoint struct {
	Index  int
	Reason string
}

// NewEngine uses every core, and every GPU for jobs that repay it.
func NewEngine() (*Engine, error) {
	var engine Engine
	var failure *C.pointmill_error
	if C.pointmill_engine_new(nil, &engine.handle, &failure) != C.POINTMILL_OK {
		return nil, takeError(failure)
	}
	return &engine, nil
}

// Close frees the engine. Later calls on it return an error.
func (engine *Engine) Close() {
	C.pointmill_engine_free(engine.handle)
	engine.handle = nil
}

// Validate lists the points that are off the curve or outside the subgroup.
func (group Group[Point, Scalar]) Validate(engine *Engine, points []Point) ([]InvalidPoint, error) {
	var report *C.pointmill_report
	var failure *C.pointmill_error
	if C.pointmill_validate(engine.handle, group.name, start(points), size(points), &gnarkLayout,
		&report, &failure) != C.POINTMILL_OK {
		return nil, takeError(failure)
	}
	defer C.pointmill_report_free(report)
	var invalid []InvalidPoint
	for _, point := range unsafe.Slice(report.invalid, report.listed_count) {
		reason := C.GoString(C.pointmill_reason_name(point.reason))
		invalid = append(invalid, InvalidPoint{int(point.index), reason})
	}
	return invalid, nil
}

// MSM validates the points, and returns the sum of each times its scalar.
func (group Group[Point, Scalar]) MSM(engine *Engine, points []Point, scalars []Scalar) (Point, error) {
	var sum *C.pointmill_buffer
	var failure *C.pointmill_error
	C.pointmill_msm(engine.handle, group.name, start(points), size(points), start(scalars),
		size(scalars), &gnarkLayout, &sum, &failure)
	return takePoint[Point](sum, failure)
}

// Prepare validates the points and copies them to where the engine will use them.
func (group Group[Point, Scalar]) Prepare(engine *Engine, points []Point) (*Bases[Point, Scalar], error) {
	var handle *C.pointmill_bases
	var failure *C.pointmill_error
	if C.pointmill_prepare(engine.handle, group.name, start(points), size(points), &gnarkLayout,
		&handle, &failure) != C.POINTMILL_OK {
		return nil, takeError(failure)
	}
	return &Bases[Point, Scalar]{engine, handle}, nil
}

// MSM takes one scalar for each point.
func (bases *Bases[Point, Scalar]) MSM(scalars []Scalar) (Point, error) {
	var sum *C.pointmill_buffer
	var failure *C.pointmill_error
	C.pointmill_msm_prepared(bases.engine.handle, bases.handle, start(scalars), size(scalars),
		&gnarkLayout, &sum, &failure)
	return takePoint[Point](sum, failure)
}

// Close frees the bases.
func (bases *Bases[Point, Scalar]) Close() {
	C.pointmill_bases_free(bases.handle)
	bases.handle = nil
}

var gnarkLayout = C.pointmill_options{
	size:            C.sizeof_pointmill_options,
	input:           C.pointmill_point_format{encoding: C.POINTMILL_ENCODING_MONTGOMERY},
	output:          C.pointmill_point_format{encoding: C.POINTMILL_ENCODING_MONTGOMERY},
	scalar_encoding: C.POINTMILL_SCALARS_MONTGOMERY,
}

func start[Item any](items []Item) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(items)) }

func size[Item any](items []Item) C.size_t {
	var item Item
	return C.size_t(len(items)) * C.size_t(unsafe.Sizeof(item))
}

func takeError(failure *C.pointmill_error) error {
	defer C.pointmill_error_free(failure)
	return errors.New("pointmill: " + C.GoString(C.pointmill_error_message(failure)))
}

func takePoint[Point any](buffer *C.pointmill_buffer, failure *C.pointmill_error) (Point, error) {
	var point Point
	if failure != nil {
		return point, takeError(failure)
	}
	defer C.pointmill_buffer_free(buffer)
	if got := C.pointmill_buffer_size(buffer); uintptr(got) != unsafe.Sizeof(point) {
		return point, fmt.Errorf("pointmill: a %T does not have %d bytes", point, got)
	}
	return *(*Point)(unsafe.Pointer(C.pointmill_buffer_data(buffer))), nil
}
