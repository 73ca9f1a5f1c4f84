from shop.base import Serializer


class AccountSerializer(Serializer):
    fields = ("id", "account")


class AddressSerializer(Serializer):
    fields = ("id", "address")


class BasketSerializer(Serializer):
    fields = ("id", "basket")


class CouponSerializer(Serializer):
    fields = ("id", "coupon")


class CustomerSerializer(Serializer):
    fields = ("id", "customer")


class InvoiceSerializer(Serializer):
    fields = ("id", "invoice")


class OrderSerializer(Serializer):
    fields = ("id", "order")


class PaymentSerializer(Serializer):
    fields = ("id", "payment")


class ProductSerializer(Serializer):
    fields = ("id", "product")


class RefundSerializer(Serializer):
    fields = ("id", "refund")


class ReviewSerializer(Serializer):
    fields = ("id", "review")


class ShipmentSerializer(Serializer):
    fields = ("id", "shipment")


class WishlistSerialzer(Serializer):
    fields = ("id", "products")
