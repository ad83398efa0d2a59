#!/bin/sh
exit 42
